# shellcheck shell=bash
# Small synthetic x86-64 files that claim a great deal. Sourced after tap.sh.

# packed WIDTH:VALUE...: those fields as assembly, filled up to a byte. v:VALUE is a varint.
packed() {
    local field width value held=0 count=0
    for field; do
        width=${field%:*} value=$((${field#*:}))
        if [[ $width == v ]] && ((value < 12)); then width=4; fi
        if [[ $width == v ]]; then width=36 value=$((value << 4 | 15)); fi
        for ((held |= value << count, count += width; count >= 8; count -= 8, held >>= 8)); do
            echo ".byte $((held & 255))"
        done
    done
    ((count == 0)) || echo ".byte $held"
}

# map ROWS GROUPS: a run-length map of four columns, whose rows share one run of GROUPS times 31
# roots. `present` is how many of the rows are written, and `lines` the size of the line table.
map() {
    packed v:16 v:1 v:0 "v:$1" v:0 v:8 v:0 v:0 v:4 4:0
    (($1)) || return 0
    echo "pc = 0; .rept ${present-$1}; pc = pc + 1; .long pc; .byte 1; .endr"
    packed v:0 v:0 v:1 v:8 v:46 8:0 1:0 1:1 4:15 "32:$2" 8:0 "v:${lines-0}" v:8
    echo ".zero ${lines-0} + 1"
}

# crowd FILE COUNT NAME [PIECE] < MAP: COUNT descriptors that share one map, and a name of that
# many pieces, each of PIECE bytes, and a letter in which neighbours differ.
crowd() {
    {
        echo '.section .cjmetadata.stackmap, "aw"; map:'
        cat
        cat <<END
.section .cjmetadata.gcflags, "aw"; .byte 1, 1, 0
.section .cjmetadata.stringpooldict, "aw"; dictionary: .long 3, 8
.fill ${4-1}, 1, 'x'; .asciz ",a,b,"
.section .cjmetadata.stringpool, "aw"
names: .fill $3, 1, 1; .byte 2, 0; .fill $3, 1, 1; .byte 3, 0
.section .cjmetadata.methodinfo, "aw"; odd = 0
.rept $2
1: .long map - 1b, 0, names + odd * ($3 + 2) - 1b, 0, 0, dictionary - 1b, 0; odd = 1 - odd
.endr
END
    } | llvm-mc -triple x86_64-linux-gnu -filetype obj -o "$1.o" && ld.lld -e 0 -o "$1" "$1.o"
}
