from magnet.edge.cli import magnet

if __name__ == "__main__":
    magnet(prog_name="magnet")
