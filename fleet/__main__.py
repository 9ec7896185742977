from fleet.edge.cli import fleet

if __name__ == "__main__":
    fleet(prog_name="fleet")
