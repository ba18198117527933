# Prints what differs between one exercise's key and the decoder. The input is the exercise, $dump is
# its map as `dump --json` has it, and $fields as `fields --json` has it.
def place: .register // "[\(.base)\(if .offset < 0 then "" else "+" end)\(.offset)]";
def listed(separator): if length == 0 then "none" else join(separator) end;
def hex: if . < 16 then "0123456789abcdef"[.:. + 1] else (. / 16 | floor | hex) + (. % 16 | hex) end;
def field($path): $fields[0].fields[] | select(.path == $path);
{x86_64: "rbp", aarch64: "x29", arm: "r11"}[$dump[0].arch] as $base | $dump[0].functions[0] as $function

# An entry's places, from the decoder's words for its last fields.
| def names($path):
    [$fields[0].fields[] | select(.path == $path or (.path | startswith($path + "/bitmap")))
     | .text | split(" → ") | .[1:] | last // empty
     | if $path | startswith("register") then .
       else scan("([a-z0-9]+)([-+][0-9]+)-([0-9]+)×([0-9])")
            | {base: .[0], offset: ((.[1] | ltrimstr("+") | tonumber) - (.[2] | tonumber) * (.[3] | tonumber))}
            | place
       end] | listed(" ");

def decoded($path; $column):
    (($path | select(startswith("rows/")) | $function.safepoints[.[5:] | tonumber]) // null) as $row
    | if $path == "prologue" then
        [$function.saved[] | "\(.register) \({base: $base, offset} | place)"] | listed(", ")
      elif $path == "header/frame_size" then $function.frame_size | tostring
      elif $column == "answer" then field($path).value | tostring
      elif $column == "names" then names($path)
      elif $column == "offset" then "+0x\($row.offset | hex)"
      elif $column == "line" then $row.line // "none" | tostring
      elif $column == "derived" then [$row.derived[] | "\(.location | place) ← \(.base | place)"] | listed(", ")
      else [$row[$column][] | place] | listed(" ")
      end;

.kind as $kind | .table | if length == 0 then "\($kind): the table is empty" else
  .[] | .path as $path | del(.path) | to_entries[] | decoded($path; .key) as $right
  | select(.value != $right) | "\($kind): \($path) \(.key) is \(.value), and the decoder says \($right)"
end
