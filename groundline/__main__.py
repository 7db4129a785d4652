from groundline.cli import main

main()
