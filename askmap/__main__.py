from askmap.cli import main

main()
