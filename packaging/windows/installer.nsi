; Installs Merlon for one user, without administrator rights. package.sh defines VERSION, OUTPUT, ICON, PATH_ENTRY,
; STAGE (the folder to install) and REMOVALS (a script that deletes exactly what is in it).
Target amd64-unicode
Name Merlon
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Merlon"
!define CLASSES "Software\Classes"
!define EDITOR "$INSTDIR\bin\merlon.exe"
InstallDir "$LOCALAPPDATA\Programs\Merlon"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Merlon
VIAddVersionKey FileDescription "Merlon's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Merlon authors, under the MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Merlon will be removed from this folder. Your levels, prefabs and settings stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running can be neither replaced nor deleted, and half an installation would be left.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Please close ${PROGRAM} first." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro ChangePath HOW
    InitPluginsDir
    File /oname=$PLUGINSDIR\path_entry.exe "${PATH_ENTRY}"
    ExecWait '"$PLUGINSDIR\path_entry.exe" ${HOW} "$INSTDIR\bin"'
!macroend

!macro AddKind KIND DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${EDITOR},0"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${EDITOR}" "%1"'
!macroend

!macro Offer EXTENSION KIND
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${KIND}" ""
!macroend

!macro Own EXTENSION KIND
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${KIND}"
    !insertmacro Offer ${EXTENSION} ${KIND}
!macroend

; What other programs have noted for the extension stays.
!macro Withdraw EXTENSION KIND
    ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
    ${If} $0 == "${KIND}"
        DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
    ${EndIf}
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${KIND}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}"
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
!macroend

!macro TellExplorer
    ; SHCNE_ASSOCCHANGED
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section "Merlon, with its command line, examples and manual"
    SectionIn RO
    ; The version before goes first, by its own list of files. With _?= its uninstaller is waited for.
    ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\uninstall.exe"
        !insertmacro WaitUntilClosed "$1\bin\merlon.exe"
        !insertmacro WaitUntilClosed "$1\bin\merlon-cli.exe"
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        Delete "$1\uninstall.exe"
        RMDir $1
    ${EndIf}

    SetOutPath $INSTDIR
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ; The shortcut starts the editor in this folder.
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\Merlon.lnk" "${EDITOR}"

    !insertmacro AddKind Merlon.Level "Merlon level"
    !insertmacro AddKind Merlon.Project "Merlon project"
    !insertmacro AddKind Merlon.Wad "Doom maps"
    !insertmacro Own .merlon Merlon.Level
    !insertmacro Own .merlonproject Merlon.Project
    !insertmacro Offer .wad Merlon.Wad
    !insertmacro Offer .pk3 Merlon.Wad
    !insertmacro TellExplorer

    WriteRegStr HKCU "${ENTRY}" DisplayName Merlon
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${EDITOR},0"
    WriteRegStr HKCU "${ENTRY}" Publisher "The Merlon authors"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
SectionEnd

Section /o "Add merlon-cli to PATH" OnPath
    !insertmacro ChangePath add
    WriteRegDWORD HKCU "${ENTRY}" IsOnPath 1
SectionEnd

; An upgrade keeps the choice that was made before.
Function .onInit
    ReadRegDWORD $0 HKCU "${ENTRY}" IsOnPath
    ${GetParameters} $1
    ClearErrors
    ${GetOptions} $1 /PATH $2
    ${IfNot} ${Errors}
    ${OrIf} $0 == 1
        !insertmacro SelectSection ${OnPath}
    ${EndIf}
FunctionEnd

Section Uninstall
    !insertmacro WaitUntilClosed "${EDITOR}"
    !insertmacro WaitUntilClosed "$INSTDIR\bin\merlon-cli.exe"
    ReadRegDWORD $0 HKCU "${ENTRY}" IsOnPath
    ${If} $0 == 1
        !insertmacro ChangePath remove
    ${EndIf}
    !insertmacro Withdraw .merlon Merlon.Level
    !insertmacro Withdraw .merlonproject Merlon.Project
    !insertmacro Withdraw .wad Merlon.Wad
    !insertmacro Withdraw .pk3 Merlon.Wad
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${ENTRY}"
    Delete "$SMPROGRAMS\Merlon.lnk"
    ; A folder goes only if it is then empty, so nothing that the user has put there is lost.
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
SectionEnd
