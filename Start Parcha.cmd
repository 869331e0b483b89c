@echo off
rem Double-click to install what is missing and start Parcha. uv is fetched if need be, and fetches a Python that works.
cd /d "%~dp0"
set "UV=uv"
where uv >nul 2>nul && goto start
set "UV_UNMANAGED_INSTALL=%~dp0.tools\bin"
set "UV=%UV_UNMANAGED_INSTALL%\uv.exe"
if exist "%UV%" goto start
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
if exist "%UV%" goto start
echo Parcha could not fetch uv, its installer. Connect to the internet, then double-click this file again.
pause
exit /b 1

:start
"%UV%" run --no-dev parcha model
"%UV%" run --no-dev parcha serve --open
pause
