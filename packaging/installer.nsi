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

; Windows picks the language, or else the first. The messages are model-translated.
!macro Language NAME TOO_OLD RUNNING UNCHANGED
  !insertmacro MUI_LANGUAGE ${NAME}
  LangString TooOld 0 "${TOO_OLD}"
  LangString Running 0 "${RUNNING}"
  LangString Unchanged 0 "${UNCHANGED}"
!macroend
!insertmacro Language English \
  "Risk Desktop needs 64-bit ${OLDEST_WINDOWS} or later." \
  "Risk Desktop is running. Close it, then try again." "Nothing was changed."
!insertmacro Language German \
  "Risk Desktop braucht mindestens ${OLDEST_WINDOWS} (64 Bit)." \
  "Risk Desktop läuft noch. Schließe es und versuche es dann erneut." "Es wurde nichts geändert."
!insertmacro Language Spanish \
  "Risk Desktop necesita ${OLDEST_WINDOWS} o posterior, de 64 bits." \
  "Risk Desktop está abierto. Ciérralo y vuelve a intentarlo." "No se ha cambiado nada."
!insertmacro Language French \
  "Risk Desktop nécessite ${OLDEST_WINDOWS} ou plus récent, en 64 bits." \
  "Risk Desktop est ouvert. Fermez-le, puis réessayez." "Rien n'a été modifié."
!insertmacro Language Italian \
  "Risk Desktop richiede ${OLDEST_WINDOWS} o successivo, a 64 bit." \
  "Risk Desktop è aperto. Chiudilo e riprova." "Non è stato modificato nulla."
!insertmacro Language Dutch \
  "Risk Desktop heeft ${OLDEST_WINDOWS} of nieuwer nodig (64-bits)." \
  "Risk Desktop is nog open. Sluit het en probeer het opnieuw." "Er is niets gewijzigd."
!insertmacro Language PortugueseBR \
  "O Risk Desktop precisa do ${OLDEST_WINDOWS} ou posterior, de 64 bits." \
  "O Risk Desktop está aberto. Feche-o e tente de novo." "Nada foi alterado."

; Goes on only once the program is not running. Windows lets nobody write to one that is.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(Running) /SD IDCANCEL IDRETRY +2
      Abort $(Unchanged)
  ${Loop}
!macroend

!macro RemoveLibraries
  !insertmacro WaitUntilClosed risk-desktop.exe
  !insertmacro WaitUntilClosed risk-odds.exe
  RMDir /r "$INSTDIR\_internal"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} ${OLDEST_WINDOWS_BUILD}
    MessageBox MB_ICONSTOP $(TooOld) /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ${If} ${FileExists} "$INSTDIR\risk-desktop.exe" ; an older version
    !insertmacro RemoveLibraries
  ${EndIf}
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
  !insertmacro RemoveLibraries
  Delete "$INSTDIR\risk-desktop.exe"
  Delete "$INSTDIR\risk-odds.exe"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Risk Desktop.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
