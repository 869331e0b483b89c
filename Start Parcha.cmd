@echo off
rem Double-click to install what is missing and start Parcha. It needs uv, or Python 3.11 or later.
cd /d "%~dp0"
set "UV=uv"
where uv >nul 2>nul && goto start
set "UV=.tools\Scripts\uv.exe"
if exist "%UV%" goto start
py -3 -m venv .tools || python -m venv .tools
.tools\Scripts\python.exe -m pip install --quiet uv
if exist "%UV%" goto start
echo Parcha needs Python. Install it from python.org, then double-click this file again.
pause
exit /b 1

:start
"%UV%" run --no-dev parcha model
"%UV%" run --no-dev parcha serve --open
pause
