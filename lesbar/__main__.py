from lesbar.cli import main

raise SystemExit(main())
