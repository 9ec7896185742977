from escuadra_io.edge import launch

if __name__ == "__main__":
    launch.fleet()
