; The Windows installer. packaging/build defines VERSION (1.2.3), NUMBERS (1.2.3.0), FILES and OUTPUT.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
; The two programs differ in a few bytes, so with a window that spans one, the other costs nothing.
SetCompressor /SOLID lzma
SetCompressorDictSize 64

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define PUBLISHER "The Whist contributors"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Whist"
!define FLAGS "--alerts --quit-when-idle 900"

Name Whist
OutFile "${OUTPUT}"
BrandingText "Whist ${VERSION}"
; Apart from the matches, which are in $LOCALAPPDATA\whist.
InstallDir "$LOCALAPPDATA\Programs\Whist"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${NUMBERS}"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey FileDescription "Whist installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${PUBLISHER}, MIT licence"
VIAddVersionKey ProductName Whist
VIAddVersionKey ProductVersion "${VERSION}"

!define MUI_ICON whist.ico
!define MUI_UNICON whist.ico
!define MUI_WELCOMEFINISHPAGE_BITMAP side.bmp
!define MUI_WELCOMEPAGE_TITLE "Welcome to Whist"
!define MUI_WELCOMEPAGE_TEXT "Minnesota Whist and trump Whist, against the computer or with friends.$\n$\n\
  If you have played on this computer before, your matches will still be there.$\n$\nClick Install to begin."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Whist is ready"
!define MUI_FINISHPAGE_TEXT "You will find Whist in the Start menu. It opens in your web browser, \
  and needs no internet connection."
!define MUI_FINISHPAGE_RUN "$INSTDIR\whistw.exe"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${FLAGS}"
!define MUI_FINISHPAGE_RUN_TEXT "Play Whist now"
; The page's second check box, put to another use.
!define MUI_FINISHPAGE_SHOWREADME
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Put Whist on the desktop"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION AddToDesktop
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Whist will be removed. Your matches and settings are kept, \
  and will be there if you install it again."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Shortcut folder
  CreateShortcut "${folder}\Whist.lnk" "$INSTDIR\whistw.exe" "${FLAGS}" "$INSTDIR\whistw.exe" 0 SW_SHOWNORMAL "" \
    "Minnesota Whist and trump Whist"
!macroend

; Windows can neither replace nor delete a running program. Ending it loses nothing, since a move is on disk
; before it is shown. Only this installation's programs are ended, not others of the same name.
!macro CloseGame
  !define /redef MOST_BYTES 65536
  !define /redef QUERY_END_AND_WAIT 0x101001
  System::Alloc ${MOST_BYTES}
  Pop $0
  System::Call "kernel32::K32EnumProcesses(p r0, i ${MOST_BYTES}, *i .r1)"
  ${DoWhile} $1 > 0
    IntOp $1 $1 - 4
    IntPtrOp $2 $0 + $1
    System::Call "*$2(i .r3)"
    System::Call "kernel32::OpenProcess(i ${QUERY_END_AND_WAIT}, i 0, i r3) p .r4"
    ${If} $4 P<> 0
      System::Call "kernel32::QueryFullProcessImageNameW(p r4, i 0, w .r5, *i ${NSIS_MAX_STRLEN})"
      ${If} $5 == "$INSTDIR\whistw.exe"
      ${OrIf} $5 == "$INSTDIR\whist.exe"
        ${If} ${Cmd} `MessageBox MB_OKCANCEL|MB_ICONINFORMATION \
          "Whist is running, and will now be closed. Your match is saved." /SD IDOK IDCANCEL`
          Quit
        ${EndIf}
        System::Call "kernel32::TerminateProcess(p r4, i 0)"
        System::Call "kernel32::WaitForSingleObject(p r4, i 30000)"
      ${EndIf}
      System::Call "kernel32::CloseHandle(p r4)"
    ${EndIf}
  ${Loop}
  System::Free $0
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Whist needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function AddToDesktop
  !insertmacro Shortcut $DESKTOP
FunctionEnd

Section
  !insertmacro CloseGame
  SetOutPath $INSTDIR
  File "${FILES}/whist.exe" "${FILES}/whistw.exe" "${FILES}/licences.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; Shortcuts start here. A browser that the game opens inherits the folder, and would hold $INSTDIR open.
  SetOutPath $PROFILE
  CreateDirectory $SMPROGRAMS
  !insertmacro Shortcut $SMPROGRAMS

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Whist
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\whistw.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "${PUBLISHER}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

; File by file, so that nothing else in the folder can be lost.
Section Uninstall
  !insertmacro CloseGame
  Delete "$SMPROGRAMS\Whist.lnk"
  Delete "$DESKTOP\Whist.lnk"
  Delete "$INSTDIR\whist.exe"
  Delete "$INSTDIR\whistw.exe"
  Delete "$INSTDIR\licences.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
