# Turns what `go build -gcflags='-S -live'` prints into lines to compare with smview's.
#   function FUNCTION
#   row FUNCTION|OFFSET|FILE:LINE|BITMAP|PREEMPTION|ROOTS|OBJECTS   from the listing's own tables
#   live FUNCTION|OFFSET|ROOTS     from the variables that -live names, where the code puts them
# Set `arch` to amd64 or arm64.

function hex(text,    i, n) {
    sub(/^0x/, "", text)
    for (i = 1; i <= length(text); i++)
        n = n * 16 + index("0123456789abcdef", substr(text, i, 1)) - 1
    return n + 0
}

function int32(symbol, at,    i, n) {
    for (i = 3; i >= 0; i--)
        n = n * 256 + data[symbol, at + i]
    return n >= 2147483648 ? n - 4294967296 : n
}

function slots(symbol, bitmap, first,    width, bit, text) {
    width = int32(symbol, 4)
    for (bit = 0; bit < width; bit++)
        if (int(data[symbol, 8 + bitmap * int((width + 7) / 8) + int(bit / 8)] / 2 ^ (bit % 8)) % 2)
            text = text " " (first + 8 * bit)
    return text
}

function objects(symbol, locals_end, arguments,    i, at, text) {
    for (i = 0; i < int32(symbol, 0); i++) {
        at = int32(symbol, 8 + 16 * i)
        at += at < 0 ? locals_end : arguments
        if (at >= 0)
            text = text " " at ":" int32(symbol, 12 + 16 * i)
    }
    return text
}

function base_name(path) {
    sub(/.*\//, "", path)
    return path
}

BEGIN {
    states[-1] = "safe"; states[-2] = "unsafe"; states[-5] = "restart-at-entry"
    states[-3] = states[-4] = "restart"
    # The words that hold pointers, in the variables of tests/formats/go/program that have more than one.
    words["empty"] = "0 2"
    words["all"] = words["copied"] = "0 1 2 3 4 5 6 7 8 9 10"
}

# Go 1.18 leaves the package's name out.
/^# / { package = $2 ~ /depot$/ ? "main" : $2; next }
{ gsub(/""\./, package ".") }

/: live at call to (weigh|verify): / {
    split($1, place, ":")
    variables = $0
    sub(/.*: /, "", variables)
    live[base_name(place[1]) ":" place[2]] = variables
    next
}

/^[^\t].* S[A-Z]+ .*size=/ {
    symbol = $0
    sub(/ S[A-Z]+ .*/, "", symbol)
    in_code = / STEXT/
    pending = 0
    if (in_code) {
        name[++f] = symbol
        print "function " symbol
        locals = $0
        sub(/.* locals=/, "", locals)
        sub(/ .*/, "", locals)
        frame[f] = hex(locals) + (arch == "arm64" && hex(locals) ? 8 : 0)
        index_now = unsafe_now = -1
    }
    next
}

!in_code && /^\t0x/ {
    count = split(substr($0, length($1) + 3, 48), bytes, " ")
    for (i = 1; i <= count; i++)
        data[symbol, hex($1) + i - 1] = hex(bytes[i])
}

# The call inside one of these is found by its relocation.
in_code && $1 == "rel" && /runtime\.duff/ {
    split($2, place, "+")
    for (c = calls; c && owner[c] == f; c--)
        if (start[c] <= place[1]) {
            offset[c] = place[1] + 4
            break
        }
}

in_code && split($0, part, "\t") > 2 {
    if (pending && $2 + 0 > start[pending]) {
        offset[pending] = $2 + 0
        pending = 0
    }
    operand = part[4]
    sub(/^ZR,/, "$0,", operand)
    sub(/, ZR$/, ", $0", operand)
    if (part[3] == "PCDATA" && operand ~ /^\$[01],/) {
        if (operand ~ /^\$0/) unsafe_now = substr(operand, 6) + 0
        else index_now = substr(operand, 6) + 0
    } else if (part[3] == "FUNCDATA") {
        funcdata[f, substr(operand, 2, 1)] = substr(operand, 5, length(operand) - 8)
    } else if (part[3] ~ /^(CALL|DUFFZERO|DUFFCOPY)$/) {
        pending = ++calls
        owner[calls] = f
        start[calls] = $2 + 0
        callee[calls] = operand
        source[calls] = base_name(substr(part[2], index(part[2], "(") + 1))
        sub(/\)$/, "", source[calls])
        bitmap[calls] = index_now < 0 ? 0 : index_now
        state[calls] = states[unsafe_now]
    } else if (match(operand, /main\.[a-z]+([-+][0-9]+)?\((SP|FP)\)/)) {
        # On amd64 the offset is from the stack pointer; on arm64, from either end of the frame.
        variable = substr(operand, RSTART + 5, RLENGTH - 5)
        at = variable
        sub(/^[a-z]+/, "", at)
        at += arch == "amd64" ? 0 : variable ~ /FP/ ? frame[f] + 8 : frame[f] - 8
        sub(/[^a-z].*/, "", variable)
        if (!((f, variable) in home) || at < home[f, variable])
            home[f, variable] = at
    }
}

function print_live(c,    f, count, names, i, j, own, at, set, text) {
    f = owner[c]
    count = split(live[source[c]], names, " ")
    for (i = 1; i <= count; i++)
        for (j = split(names[i] in words ? words[names[i]] : "0", own, " "); j; j--)
            set[home[f, names[i]] + 8 * own[j]]
    for (at = 0; at < 4096; at += 8)
        if (at in set)
            text = text " " at
    print "live " name[f] "|" offset[c] "|" text
    delete live[source[c]]
}

END {
    for (c = 1; c <= calls; c++) {
        f = owner[c]
        # The stack is grown before there is a frame.
        size = callee[c] ~ /^runtime\.morestack/ ? 0 : frame[f]
        roots = size ? slots(funcdata[f, 1], bitmap[c], size - 8 - 8 * int32(funcdata[f, 1], 4)) : ""
        roots = roots slots(funcdata[f, 0], bitmap[c], size + 8)
        print "row " name[f] "|" offset[c] "|" source[c] "|" bitmap[c] "|" state[c] "|" roots "|" \
            objects(funcdata[f, 2], size ? size - 8 : 0, size + 8)
        if (source[c] in live && callee[c] ~ /^main\.(weigh|verify)/)
            print_live(c)
    }
}
