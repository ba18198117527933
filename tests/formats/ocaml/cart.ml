(* Each definition makes the compiler write another kind of frame descriptor. *)
type item = { name : string; price : int }

let[@inline] pair a b = (a, b)

(* Several blocks in one allocation, some of them inlined. *)
let[@inline never] label x y =
  let z = Sys.opaque_identity (x ^ y) in
  if z = "" then raise Not_found;
  [ pair x z; pair y z ]

(* A handler makes the frame larger for part of the function. *)
let[@inline never] guarded f x =
  let first = f x in
  let second = try f first with Not_found -> x in
  first ^ second

(* A loop without calls, which polls from 4.13 on. *)
let[@inline never] count (items : item array) =
  let sum = ref 0 in
  for i = 0 to Array.length items - 1 do
    sum := !sum + (Array.unsafe_get items i).price
  done;
  !sum

(* The failure of a bounds check is the last instruction. *)
let[@inline never] nth (items : item array) i = items.(i).name
let[@inline never] ( +! ) a b = print_string a; b
let[@inline never] two__parts' x = Some x
let[@inline never] leaf x = x + 1

let[@inline never] names items =
  Sys.opaque_identity
    (List.map
       (fun item -> [ item.name ])
       items)
  |> List.length |> succ

(* The runtime's own reading of the descriptors on the stack. *)
let[@inline never] print_stack () =
  let print slot =
    match (Printexc.Slot.name slot, Printexc.Slot.location slot) with
    | Some name, Some at -> Printf.printf "%s (%s:%d:%d-%d)\n" name at.filename at.line_number at.start_char at.end_char
    | _ -> ()
  in
  Option.iter (Array.iter print) (Printexc.backtrace_slots (Printexc.get_callstack 10));
  1

let[@inline] inner () = 1 + print_stack ()
let[@inline never] outer () = 1 + inner ()
let[@inline never] far_right () = (* past the columns that 5.2 packs in a word *) 1 + outer ()
let () = ignore (Sys.opaque_identity (far_right (), Sys.ocaml_version))
