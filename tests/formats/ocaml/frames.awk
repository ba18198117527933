# The descriptors in the output of `ocamlopt -S` for x86-64, one a line:
#   function offset frame-size roots; allocations; locations
# The first file is what nm says of the labels; set `ranges` for the packing of OCaml 5.2.
function bits(word, low, width) { return int(word / 2 ^ low) % 2 ^ width }
function unsigned(n) { return n < 0 ? n + 2 ^ 32 : n }

function location(at,    low, high, name, wide, line, lines, start, end) {
    low = unsigned(number[at]); high = unsigned(number[at + 1]); name = item[target[at]]
    wide = ranges && bits(high, 31, 1)
    if (wide) {
        line = bits(high, 12, 19); lines = bits(high, 0, 12) * 64 + bits(low, 26, 6)
        start = number[name + 1]; end = number[name + 2]
    } else if (ranges) {
        line = bits(high, 19, 12); lines = bits(high, 16, 3)
        start = bits(high, 10, 6); end = bits(high, 3, 7)
    } else {
        line = bits(high, 12, 20); start = bits(high, 4, 8)
        end = bits(high, 0, 4) * 64 + bits(low, 26, 6)
    }
    return text[name + (wide ? 4 : 1)] " (" text[item[target[name]]] ":" line ":" start "-" \
        (lines ? line + lines ":" : "") end ")" (low % 2 ? " inlined in " location(at + 2) : "")
}

FNR == NR { address[$3] = $1 + 0; next }
/frametable:$/ && $1 != "caml_frametable:" { in_table = 1; next }
/:$/ {
    label = substr($1, 1, length($1) - 1)
    if (in_table) item[label] = items + 1
    else if (label ~ /^caml/) symbol = label
    else owner[label] = symbol
    next
}
in_table && $1 ~ /^\.(quad|long|word|byte|ascii)$/ {
    target[++items] = $2
    sub(/^\(/, "", target[items])
    number[items] = $NF + 0
    text[items] = substr($0, index($0, "\"") + 1)
    sub(/\\0"$/, "", text[items])
}

END {
    split("rax rbx rdi rsi rdx rcx r8 r9 r12 r13 r10 r11 rbp", registers)
    at = 2
    for (left = number[1]; left > 0; left--) {
        label = target[at++]; frame = number[at++]
        row = owner[label] " " address[label] - address[owner[label]] " " frame - frame % 4
        for (n = number[at++]; n > 0; n--) {
            live = number[at++]
            row = row " " (live % 2 ? registers[(live + 1) / 2] : "rsp+" live)
        }
        row = row ";"
        blocks = bits(frame, 1, 1) ? number[at++] : 1
        for (n = bits(frame, 1, 1) * blocks; n > 0; n--) row = row " " number[at++] + 1
        row = row ";"
        for (n = frame % 2 * blocks; n > 0; n--) {
            row = row " " (target[at] in item ? location(item[target[at]]) : "unknown")
            at++
        }
        print row
    }
}
