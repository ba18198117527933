# Completion for smview. Options may come before the command, so without one all are offered.

function __smview_command
    commandline -opc | string match -r '^(?:dump|lookup|find|fields|build|check|verify|stats|diff|explain|learn|worksheet)$' |
        head -n 1
end

function __smview_in
    set -l seen (__smview_command)
    test -z "$seen"; or contains -- $seen $argv
end

set -l input dump lookup find fields check verify stats diff worksheet
set -l kinds varint map frame-word layout spirv
set -l targets {x86_64,aarch64}-linux-gnu arm-linux-gnueabi x86_64-windows-gnu {x86_64,aarch64}-apple-darwin

complete -c smview -n __smview_in -a dump -d 'Functions and their safepoints'
complete -c smview -n __smview_in -a lookup -d 'What is live at a PC, a line or a trace'
complete -c smview -n __smview_in -a find -d 'The safepoints that match'
complete -c smview -n __smview_in -a fields -d 'Every field of a map, with its bits'
complete -c smview -n __smview_in -a build -d 'Write an ELF file from a spec'
complete -c smview -n __smview_in -a check -d 'Look for damaged and suspicious maps'
complete -c smview -n __smview_in -a verify -d 'Hold the maps against the machine code'
complete -c smview -n __smview_in -a stats -d 'Where the bits of the maps go'
complete -c smview -n __smview_in -a diff -d 'What differs between the maps of two files'
complete -c smview -n __smview_in -a explain -d 'Take a packed value apart'
complete -c smview -n __smview_in -a learn -d 'Short lessons on the format'
complete -c smview -n __smview_in -a worksheet -d 'Exercises and their key'

complete -c smview -n '__fish_seen_subcommand_from explain; and not __fish_seen_subcommand_from spirv' -f
complete -c smview -n "__fish_seen_subcommand_from explain; and not __fish_seen_subcommand_from $kinds" -a "$kinds"

complete -c smview -s h -l help -d 'Print the help'
complete -c smview -s V -l version -d 'Print the version'
complete -c smview -l json -d 'Print JSON'
complete -c smview -n '__smview_in fields explain learn' -l svg -d 'Draw an SVG figure, or slides'
complete -c smview -n '__smview_in dump verify diff explain worksheet' -s f -l function -x -d 'Only the functions of this name or address'
complete -c smview -n '__smview_in dump' -l disassemble -d 'Show the code between the safepoints'
complete -c smview -n '__smview_in dump' -l variables -d 'Name the source variable in each location'
complete -c smview -n '__smview_in verify' -l maps -r -d 'Verify edited maps in place of those of the file'
complete -c smview -n '__smview_in find' -l sort -x -a roots -d 'Put the safepoints with the most roots first'
complete -c smview -n '__smview_in diff' -l ignore-renumbering -d 'Overlook slots that only moved in the frame'
complete -c smview -n __smview_in -l at -x -d 'Start at a PC, a name, FILE:LINE or a crash line'
complete -c smview -n '__smview_in lookup' -l base -x -d 'Where the lowest mapping of the file was, in hex'
complete -c smview -n '__smview_in lookup' -l with -r -d 'Add a binary, a folder or a package'
complete -c smview -n '__smview_in lookup' -l as -x -d 'What the trace calls the file'
complete -c smview -n '__smview_in dump lookup' -l source -x -a '(__fish_complete_directories)' -d 'Look for source files there too'
complete -c smview -n '__smview_in build learn worksheet' -s o -l output -r -d 'The file to write'
complete -c smview -n '__smview_in learn worksheet' -l seed -x -d 'The same number gives the same exercises'
complete -c smview -n '__smview_in build learn worksheet' -l force -d 'Replace a file that the command did not write'
complete -c smview -n '__smview_in diff' -l offsets -d 'Count moved safepoints as differences'
complete -c smview -n "__smview_in $input" -l arch -x -a 'x86_64 arm64 arm' -d 'One architecture of a package or universal file'
complete -c smview -n "__smview_in $input" -l records -x -a 'auto statepoint stackmap' -d 'How to read LLVM records'
complete -c smview -n "__smview_in $input explain" -l raw -d 'The file is one bare map'
complete -c smview -n "__smview_in $input explain" -l target -x -a "$targets" -d 'The target of a bare map'
complete -c smview -n "__smview_in $input explain" -l stack-pointers -x -a 'yes no' -d 'Whether its rows have six columns'
complete -c smview -n "__smview_in $input explain" -l data-layout -x -d 'Take its slot size from an LLVM data layout'
complete -c smview -n "__smview_in $input explain" -l format -x -a cangjie -d 'The format of a bare map'
