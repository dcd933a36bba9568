from facedown.cli import main

main()
