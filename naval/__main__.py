from naval.edge.cli import naval

if __name__ == "__main__":
    naval(prog_name="naval")
