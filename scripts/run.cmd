@echo off
rem Starts Facedown on Windows, setting it up first if need be. Arguments go to `facedown serve`.
setlocal
rem A bare `python` may only be the shortcut to the Store, so each is asked for its version.
set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
if defined PYTHON (set found="%PYTHON%") else set "found=py -3"
%found% -c "%recent%" >nul 2>&1 && goto start
set "found=python"
%found% -c "%recent%" >nul 2>&1 && goto start
echo Facedown needs Python 3.11 or later, from python.org. If it is not on the PATH, name it in PYTHON. 1>&2
exit /b 1

:start
%found% "%~dp0windows.py" %*
