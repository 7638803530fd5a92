; Installs Quoteproof for one user, with no administrator. build.py defines VERSION, PAYLOAD and SETUP.
; Matters and decisions are in the data folder, which nothing here touches.
;
;   Quoteproof-Setup.exe /S [/ADDIN=no] [/LOGIN=no] [/TRUST=no] [/D=folder]

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Quoteproof"
!define RUN_KEY "Software\Microsoft\Windows\CurrentVersion\Run"
!define PYTHON "$INSTDIR\python\python.exe"
!define PYTHONW "$INSTDIR\python\pythonw.exe"

Name "Quoteproof"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Quoteproof"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "Quoteproof ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Quoteproof"
VIAddVersionKey FileDescription "Quoteproof Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${PAYLOAD}/quoteproof.ico"
!define MUI_UNICON "${PAYLOAD}/quoteproof.ico"
!define MUI_COMPONENTSPAGE_SMALLDESC
!define MUI_FINISHPAGE_RUN "${PYTHONW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "-m quoteproof station"
!define MUI_FINISHPAGE_RUN_TEXT "Open Quoteproof"
!define MUI_FINISHPAGE_TEXT "Quoteproof is in the Start menu. If you chose the Word add-in, restart Word and choose Home > Add-ins > Quoteproof."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Quoteproof will be removed. Your matters and decisions stay on this computer."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var Trust

; Runs a Quoteproof command with no console, and leaves its exit status in $0.
!macro Quoteproof arguments
  nsExec::ExecToLog '"${PYTHON}" -m quoteproof ${arguments}'
  Pop $0
!macroend

; A running server holds the program's files open.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\python\Lib\site-packages\quoteproof\*.*"
    !insertmacro Quoteproof "station --stop"
    ${For} $1 1 10
      RMDir /r "$INSTDIR\python"
      ${IfNot} ${FileExists} "$INSTDIR\python\*.*"
        ${Break}
      ${EndIf}
      Sleep 500
    ${Next}
  ${EndIf}
!macroend

Section "Quoteproof" Program
  SectionIn RO
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PAYLOAD}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Quoteproof.lnk" "${PYTHONW}" "-m quoteproof station" "$INSTDIR\quoteproof.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Quoteproof"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\quoteproof.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section "Add it to Word" Addin
SectionEnd

Section "Start it when I log in" Login
SectionEnd

Section -Choices
  DeleteRegValue HKCU "${RUN_KEY}" Quoteproof
  ${If} ${SectionIsSelected} ${Addin}
    StrCpy $1 "--no-login"
    ${If} ${SectionIsSelected} ${Login}
      StrCpy $1 "--login"
    ${EndIf}
    !insertmacro Quoteproof "addin install $Trust $1"
    ${If} $0 != 0
      SetErrorLevel 3
      MessageBox MB_ICONEXCLAMATION "Quoteproof is installed, but it could not be added to Word. Run this installer again, and answer Yes when Windows asks about the certificate. The station in the Start menu works without it." /SD IDOK
    ${EndIf}
  ${ElseIf} ${SectionIsSelected} ${Login}
    WriteRegStr HKCU "${RUN_KEY}" Quoteproof '"${PYTHONW}" -m quoteproof station --no-browser'
  ${EndIf}
SectionEnd

!insertmacro MUI_FUNCTION_DESCRIPTION_BEGIN
  !insertmacro MUI_DESCRIPTION_TEXT ${Program} "The checker and the review station, with all that they need to read scans."
  !insertmacro MUI_DESCRIPTION_TEXT ${Addin} "A Check Quotes button in Word. Windows will ask you to trust a certificate that is good for this computer alone."
  !insertmacro MUI_DESCRIPTION_TEXT ${Login} "Keeps Quoteproof ready in the background, as the button in Word needs."
!insertmacro MUI_FUNCTION_DESCRIPTION_END

Function .onInit
  ${GetParameters} $0
  ${GetOptions} $0 "/ADDIN=" $1
  ${If} $1 == "no"
    !insertmacro UnselectSection ${Addin}
  ${EndIf}
  ${GetOptions} $0 "/LOGIN=" $1
  ${If} $1 == "no"
    !insertmacro UnselectSection ${Login}
  ${EndIf}
  ${GetOptions} $0 "/TRUST=" $1
  StrCpy $Trust "--trust"
  ${If} $1 == "no"
    StrCpy $Trust "--no-trust"
  ${EndIf}
FunctionEnd

Section Uninstall
  SetOutPath "$TEMP"
  !insertmacro Quoteproof "addin uninstall"
  ${If} $0 != 0
    MessageBox MB_ICONEXCLAMATION "The add-in's certificate may still be trusted. Delete 'Quoteproof localhost only' under Trusted Root Certification Authorities in certmgr.msc." /SD IDOK
  ${EndIf}
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Quoteproof.lnk"
  Delete "$INSTDIR\quoteproof.cmd"
  Delete "$INSTDIR\quoteproof.ico"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegValue HKCU "${RUN_KEY}" Quoteproof
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
