type node = { left : node option; right : node option }

let[@inline never] clone n = Sys.opaque_identity n
let[@inline never] join a _ = Sys.opaque_identity a

let pair (a : node) (b : node) =
  let first = clone a in
  let second = clone b in
  (* Not a tail call, which would leave no frame to map. *)
  Sys.opaque_identity (join first second)

(* An allocation keeps roots in registers, for further questions to ask about. *)
let three a b c = (a, b, c)
