#!/bin/sh
# Double-click this to open the dashboard.
if ! python3 -c "import venv" 2>/dev/null; then
  echo "Hãy cài Python từ https://www.python.org/downloads/ rồi mở lại tệp này."
  echo "Install Python from https://www.python.org/downloads/ and open this again."
  exit 1
fi
exec python3 "$(dirname "$0")/run.py" "$@"
