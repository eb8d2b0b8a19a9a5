; A per-user installer: it needs no administrator.
; windows.py defines VERSION, SOURCE, ICON, OUTPUT, OLDEST_WINDOWS and OLDEST_WINDOWS_BUILD.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\RiskDesktop"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\risk-desktop.exe"

Name "Risk Desktop"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Risk Desktop"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Risk Desktop"
VIAddVersionKey FileDescription "Risk Desktop installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} ${OLDEST_WINDOWS_BUILD}
    MessageBox MB_ICONSTOP "Risk Desktop needs 64-bit ${OLDEST_WINDOWS} or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  IfFileExists "$INSTDIR\risk-desktop.exe" 0 +2
    RMDir /r "$INSTDIR\_internal" ; an older version's libraries
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Risk Desktop.lnk" "$INSTDIR\risk-desktop.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Risk Desktop"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\risk-desktop.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Only what was installed goes. Settings, house rules, maps and games are elsewhere, and stay.
Section Uninstall
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\risk-desktop.exe"
  Delete "$INSTDIR\risk-odds.exe"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Risk Desktop.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
