@echo off
rem Double-click this to open the dashboard.
chcp 65001 >nul
if not exist "%~dp0run.py" (
  echo Hãy giải nén toàn bộ tệp ZIP, rồi mở tệp này trong thư mục vừa giải nén.
  echo Extract the whole ZIP file, and open this from the extracted folder.
  goto failed
)
rem Without Python, "python" is a shortcut to the Store, so each name is tried and not just found.
set "LANGNGHE_PYTHON=py -3"
call %LANGNGHE_PYTHON% -c "import venv" >nul 2>&1
if errorlevel 1 set "LANGNGHE_PYTHON=python"
call %LANGNGHE_PYTHON% -c "import venv" >nul 2>&1
if errorlevel 1 (
  echo Hãy cài Python từ https://www.python.org/downloads/ rồi mở lại tệp này.
  echo Install Python from https://www.python.org/downloads/ and open this again.
  goto failed
)
%LANGNGHE_PYTHON% "%~dp0run.py" %*
if not errorlevel 1 exit /b 0
:failed
pause
exit /b 1
