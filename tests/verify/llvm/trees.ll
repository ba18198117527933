; A persistent balanced tree: recursion, and several fields live at once.

define i64 @height(%ref %tree) gc "statepoint-example" {
  %empty = icmp eq %ref %tree, null
  br i1 %empty, label %none, label %some
none:
  ret i64 0
some:
  %at = getelementptr %node, %ref %tree, i64 0, i32 4
  %height = load i64, %ref %at
  ret i64 %height
}

define %ref @node(%ref %left, %ref %key, %ref %right) gc "statepoint-example" {
  %a = call i64 @height(%ref %left)
  %b = call i64 @height(%ref %right)
  %taller = icmp sgt i64 %a, %b
  %most = select i1 %taller, i64 %a, i64 %b
  %height = add i64 %most, 1
  %node = call %ref @allocate(i64 40)
  %left.at = getelementptr %node, %ref %node, i64 0, i32 1
  store %ref %left, %ref %left.at
  %right.at = getelementptr %node, %ref %node, i64 0, i32 2
  store %ref %right, %ref %right.at
  %key.at = getelementptr %node, %ref %node, i64 0, i32 3
  store %ref %key, %ref %key.at
  %height.at = getelementptr %node, %ref %node, i64 0, i32 4
  store i64 %height, %ref %height.at
  ret %ref %node
}

; Always inlined, as no statepoint can return a structure of references.
define internal { %ref, %ref, %ref } @parts(%ref %tree) alwaysinline "gc-leaf-function" {
  %left.at = getelementptr %node, %ref %tree, i64 0, i32 1
  %left = load %ref, %ref %left.at
  %right.at = getelementptr %node, %ref %tree, i64 0, i32 2
  %right = load %ref, %ref %right.at
  %key.at = getelementptr %node, %ref %tree, i64 0, i32 3
  %key = load %ref, %ref %key.at
  %one = insertvalue { %ref, %ref, %ref } poison, %ref %left, 0
  %two = insertvalue { %ref, %ref, %ref } %one, %ref %key, 1
  %all = insertvalue { %ref, %ref, %ref } %two, %ref %right, 2
  ret { %ref, %ref, %ref } %all
}

define %ref @balance(%ref %left, %ref %key, %ref %right) gc "statepoint-example" {
  %a = call i64 @height(%ref %left)
  %b = call i64 @height(%ref %right)
  %lean = sub i64 %a, %b
  switch i64 %lean, label %level [i64 2, label %heavy.left
                                  i64 -2, label %heavy.right]
level:
  %same = call %ref @node(%ref %left, %ref %key, %ref %right)
  ret %ref %same
heavy.left:
  %l = call { %ref, %ref, %ref } @parts(%ref %left)
  %ll = extractvalue { %ref, %ref, %ref } %l, 0
  %lk = extractvalue { %ref, %ref, %ref } %l, 1
  %lr = extractvalue { %ref, %ref, %ref } %l, 2
  %outer = call i64 @height(%ref %ll)
  %inner = call i64 @height(%ref %lr)
  %once = icmp sge i64 %outer, %inner
  br i1 %once, label %single, label %double
single:
  %lowered = call %ref @node(%ref %lr, %ref %key, %ref %right)
  %turned = call %ref @node(%ref %ll, %ref %lk, %ref %lowered)
  ret %ref %turned
double:
  %m = call { %ref, %ref, %ref } @parts(%ref %lr)
  %ml = extractvalue { %ref, %ref, %ref } %m, 0
  %mk = extractvalue { %ref, %ref, %ref } %m, 1
  %mr = extractvalue { %ref, %ref, %ref } %m, 2
  %low = call %ref @node(%ref %ll, %ref %lk, %ref %ml)
  %high = call %ref @node(%ref %mr, %ref %key, %ref %right)
  %twice = call %ref @node(%ref %low, %ref %mk, %ref %high)
  ret %ref %twice
heavy.right:
  %r = call { %ref, %ref, %ref } @parts(%ref %right)
  %rl = extractvalue { %ref, %ref, %ref } %r, 0
  %rk = extractvalue { %ref, %ref, %ref } %r, 1
  %rr = extractvalue { %ref, %ref, %ref } %r, 2
  %under = call %ref @balance(%ref %left, %ref %key, %ref %rl)
  %back = call %ref @node(%ref %under, %ref %rk, %ref %rr)
  ret %ref %back
}

define %ref @insert(%ref %tree, %ref %new) gc "statepoint-example" {
  %empty = icmp eq %ref %tree, null
  br i1 %empty, label %leaf, label %search
leaf:
  %alone = call %ref @node(%ref null, %ref %new, %ref null)
  ret %ref %alone
search:
  %parts = call { %ref, %ref, %ref } @parts(%ref %tree)
  %left = extractvalue { %ref, %ref, %ref } %parts, 0
  %key = extractvalue { %ref, %ref, %ref } %parts, 1
  %right = extractvalue { %ref, %ref, %ref } %parts, 2
  %order = call i64 @compare(%ref %new, %ref %key)
  %equal = icmp eq i64 %order, 0
  br i1 %equal, label %there, label %descend
there:
  ret %ref %tree
descend:
  %less = icmp slt i64 %order, 0
  br i1 %less, label %go.left, label %go.right
go.left:
  %lower = call %ref @insert(%ref %left, %ref %new)
  %a = call %ref @balance(%ref %lower, %ref %key, %ref %right)
  ret %ref %a
go.right:
  %higher = call %ref @insert(%ref %right, %ref %new)
  %b = call %ref @balance(%ref %left, %ref %key, %ref %higher)
  ret %ref %b
}

define %ref @find(%ref %tree, %ref %wanted) gc "statepoint-example" {
entry:
  br label %test
test:
  %at = phi %ref [%tree, %entry], [%child, %descend]
  %empty = icmp eq %ref %at, null
  br i1 %empty, label %absent, label %look
look:
  %key.at = getelementptr %node, %ref %at, i64 0, i32 3
  %key = load %ref, %ref %key.at
  %order = call i64 @compare(%ref %wanted, %ref %key)
  %equal = icmp eq i64 %order, 0
  br i1 %equal, label %found, label %descend
descend:
  %less = icmp slt i64 %order, 0
  %side = select i1 %less, i64 1, i64 2
  %child.at = getelementptr %ref, %ref %at, i64 %side
  call void @poll()
  %child = load %ref, %ref %child.at
  br label %test
absent:
  %start = call %ref @literal(i32 4)
  %name = call %ref @show(%ref %wanted)
  %message = call %ref @concat(%ref %start, %ref %name)
  call void @throw(%ref %message)
  unreachable
found:
  ret %ref %key
}

define %ref @flatten(%ref %tree, %ref %onto) gc "statepoint-example" {
  %empty = icmp eq %ref %tree, null
  br i1 %empty, label %done, label %walk
done:
  ret %ref %onto
walk:
  %parts = call { %ref, %ref, %ref } @parts(%ref %tree)
  %left = extractvalue { %ref, %ref, %ref } %parts, 0
  %key = extractvalue { %ref, %ref, %ref } %parts, 1
  %right = extractvalue { %ref, %ref, %ref } %parts, 2
  %after = call %ref @flatten(%ref %right, %ref %onto)
  %with = call %ref @cons(%ref %key, %ref %after)
  %all = call %ref @flatten(%ref %left, %ref %with)
  ret %ref %all
}

define i64 @digest(%ref %tree, i64 %seed) gc "statepoint-example" {
  %empty = icmp eq %ref %tree, null
  br i1 %empty, label %done, label %walk
done:
  ret i64 %seed
walk:
  %parts = call { %ref, %ref, %ref } @parts(%ref %tree)
  %left = extractvalue { %ref, %ref, %ref } %parts, 0
  %key = extractvalue { %ref, %ref, %ref } %parts, 1
  %right = extractvalue { %ref, %ref, %ref } %parts, 2
  %own = call i64 @hash(%ref %key)
  %a = call i64 @digest(%ref %left, i64 %own)
  %b = call i64 @digest(%ref %right, i64 %seed)
  %mixed = mul i64 %a, 1099511628211
  %both = xor i64 %mixed, %b
  %all = add i64 %both, %own
  ret i64 %all
}
