/*
 * Reading text into frames, with no binary. Lines from gdb, lldb, eu-stack, perf, ASan, Go, gin and
 * Delve have the shapes that those tools printed; the others are made up from format strings.
 */
#include "lib/unit.h"

#include <inttypes.h>

#include "analysis/trace/trace.h"
#include "base/strbuf.h"

static void add_slice(strbuf *words, const char *key, slice text)
{
    require(*text.end == '\0');
    if (!slice_is_empty(text))
        strbuf_add(words, " %s=%s", key, text.start);
}

static void add_number(strbuf *words, const char *key, uint64_t value)
{
    if (value)
        strbuf_add(words, " %s=%" PRIx64, key, value);
}

static void describe_frame(strbuf *words, const trace_frame *frame)
{
    static const char *const kinds[] = {"", " in-call", " either", " fault"};
    if (frame->traits & LINE_OTHER) {
        strbuf_put(words, frame->traits & LINE_LIKE_FRAME ? "unread" : "other");
        return;
    }
    strbuf_add(words, "%s%s", frame->dialect, kinds[frame->kind]);
    add_slice(words, "module", frame->module);
    add_slice(words, "id", frame->build_id);
    add_slice(words, "name", frame->name);
    if (frame->offset.digits)
        strbuf_add(words, " +%" PRIx64, frame->offset.value);
    add_number(words, "pc", frame->pc);
    add_number(words, "start", frame->start);
    add_number(words, "address", frame->address);
    add_slice(words, "file", frame->source);
    if (frame->line)
        strbuf_add(words, " line=%" PRIu32, frame->line);
    if (frame->has_columns)
        strbuf_add(words, " columns=%" PRIu32 "-%" PRIu32, frame->column, frame->end_column);
    add_number(words, "sp", frame->stack_pointer);
    add_number(words, "fp", frame->frame_pointer);
    add_number(words, "blamed", frame->blamed);
    strbuf_put(words, frame->traits & FRAME_INLINED ? " inlined" : "");
    strbuf_put(words, frame->traits & FRAME_NOT_LIVE ? " not-live" : "");
    if (frame->thread)
        strbuf_add(words, " [%s]", frame->thread);
}

/* `wanted` has a line for each frame. Unrelated lines are left out. */
static void reads(const char *text, const char *wanted)
{
    char found[4096];
    strbuf words = STRBUF(found);
    trace read = {0};
    smv_error error;
    require(trace_read(&read, text, strlen(text), &error) == SMV_OK);
    require(trace_finish(&read, &error) == SMV_OK);
    for (uint32_t i = 0; i < read.frames.count; i++) {
        const trace_frame *frame = &read.frames.items[i];
        if (frame->traits & LINE_OTHER && !(frame->traits & LINE_LIKE_FRAME))
            continue;
        strbuf_put(&words, words.length ? "\n" : "");
        describe_frame(&words, frame);
    }
    trace_free(&read);
    assert_string_equal(found, wanted);
}

static void gdb(void **state)
{
    (void)state;
    reads("#1  0x000055555559e15c in foo (s=0x4006 \"at a.c:1 (\\n\", f=0x4005 <bar+1>) at m.cj:12",
          "gdb name=foo pc=55555559e15c file=m.cj line=12");
    reads("#3  0x00007ffff7c29d90 in read () from /lib/libc.so.6",
          "gdb module=/lib/libc.so.6 name=read pc=7ffff7c29d90");
    reads("#4  0x4b7043 in main.(*B[struct { f func (int) }]).Get (b=0x1,\n    c=2,\n"
          "    d=3) at /a b/h.go:32",
          "gdb name=main.(*B[struct { f func (int) }]).Get pc=4b7043 file=/a b/h.go line=32");
    reads(
        "#1  0x4b6d6f in main.inner () at h.go:114\n#2  main.outer (f=<optimized out>) at h.go:34",
        "gdb name=main.inner pc=4b6d6f file=h.go line=114\n"
        "gdb name=main.outer pc=4b6d6f file=h.go line=34");
    reads("=> 0x55555559e15c <foo+92>:  call 0x55555559e200 <bar+4>",
          "word name=foo +5c pc=55555559e15c");
    reads("0x7ffe1000: 0x55555559e15c <foo+92> 0x55555559e204 <bar+4>",
          "word name=foo +5c pc=55555559e15c\nword name=bar +4 pc=55555559e204");
    reads("request #12 200 OK\nissue #12 fixed (today)\nrbp 0x61d460 0x61d460 <state>", "");
}

static void interrupted_frames(void **state)
{
    (void)state;
    reads("#0  0x4b676a in f ()", "gdb name=f pc=4b676a");
    reads("Thread 1 \"app\" received signal SIGSEGV, Segmentation fault.\nf (u=1) at a.c:7\n"
          "#0  f (u=1) at a.c:7\n#1  g () at a.c:9\n#2  0x4b6d6f in h ()",
          "gdb stop fault name=f file=a.c line=7 [Thread 1]\n"
          "gdb fault name=f file=a.c line=7 [Thread 1]\n"
          "gdb fault name=g file=a.c line=9 [Thread 1]\ngdb name=h pc=4b6d6f [Thread 1]");
    reads("Program received signal SIGINT\nContinuing.\n#0  0x4b676a in f ()",
          "gdb name=f pc=4b676a");
    reads("#1  <signal handler called>\n#2  0x4b676a in f ()\n#3  0x4b6d6f in g ()",
          "gdb name=<signal handler called>\ngdb fault name=f pc=4b676a\ngdb name=g pc=4b6d6f");
    reads("runtime.asyncPreempt()\n\t/r/p.s:50 +0xdb\nmain.spin()\n\t/m.go:95 +0x4",
          "go name=runtime.asyncPreempt +db file=/r/p.s line=50\n"
          "go fault name=main.spin +4 file=/m.go line=95");
}

static void other_debuggers(void **state)
{
    (void)state;
    reads("* thread #1, name = 'app', stop reason = signal SIGSEGV: invalid address\n"
          "  * frame #0: 0x000055555555527a app`stop at r.c:12:44\n"
          "    frame #1: 0x00005555555553cd app`leaf + 29\n"
          "    frame #2: 0x0000555555555415 app`outer [inlined] inner(c=2) at r.c:18:37 [opt]",
          "lldb fault module=app name=stop pc=55555555527a file=r.c line=12 [thread #1]\n"
          "lldb module=app name=leaf +1d pc=5555555553cd [thread #1]\n"
          "lldb module=app name=inner(c=2) pc=555555555415 file=r.c line=18 [thread #1]");
    reads("TID 7:\n#0  0x00007fd881d07503 sleep@GLIBC_2.2.5\n"
          "#1  0x000055d69201a326 - 1 stop - /opt/app\n"
          "    [cd8776aa5f36]@0x55d692019000+0x1325\n    /src/r.c:15:27",
          "eu-stack fault name=sleep@GLIBC_2.2.5 pc=7fd881d07503 [TID 7]\n"
          "eu-stack module=/opt/app id=cd8776aa5f36 name=stop pc=55d69201a326 file=/src/r.c "
          "line=15 [TID 7]");
    reads("01 0000002d`1234f7a0 00007ff6`1234abcd app!foo+0x5c [C:\\src\\m.cj @ 12]\n"
          "02 0000002d`1234f800 00007ff6`1234abce app+0x4a15c",
          "windbg module=app name=foo +5c file=C:\\src\\m.cj line=12 sp=2d1234f7a0\n"
          "windbg module=app address=4a15c sp=2d1234f800");
    reads("* Goroutine 1 - User: ./h.go:90 main.bump (0x4b6b40) (thread 31356)\n"
          "\t1  0x00000000004b6725 in main.leaf\n\t    at ./h.go:71",
          "delve name=main.leaf pc=4b6725 file=./h.go line=71 [Goroutine 1]");
}

static void reports(void **state)
{
    (void)state;
    reads("Tid:12, Name:main\n#00 pc 0004a158 /data/libapp.so(foo+88)(0123abcd)\n"
          "#01 pc 0004a158  /a/base.apk!libapp.so (offset 0x1000) (f(int)+8) (BuildId: 0123abcd)",
          "tombstone fault module=/data/libapp.so id=0123abcd name=foo +58 address=4a158 [Tid:12]\n"
          "tombstone in-call module=/a/base.apk!libapp.so id=0123abcd name=f(int) +8 "
          "address=4a158 [Tid:12]");
    reads(
        "WRITE of size 1 at 0x606000000200 thread T0\n#0 0x560a3ffeb45c in stop /s/r.c:13\n"
        "#1 0x560a3ffeb68c in leaf (/opt/app+0x168c) (BuildId: cd8776aa)\n"
        "#2 0x560a3ffeb6d4  (/opt/app+0x16d4)\nSUMMARY: AddressSanitizer: x (/opt/app+0x145c)",
        "sanitizer in-call name=stop pc=560a3ffeb45c file=/s/r.c line=13 [thread T0]\n"
        "sanitizer in-call module=/opt/app id=cd8776aa name=leaf pc=560a3ffeb68c address=168c "
        "[thread T0]\nsanitizer in-call module=/opt/app pc=560a3ffeb6d4 address=16d4 [thread T0]");
    reads("#1 leaf <null> (app+0x168c)", "sanitizer in-call module=app name=leaf address=168c");
    reads("#1  0x000055555559e15c n/a (app + 0x4a15c)",
          "coredumpctl module=app pc=55555559e15c address=4a15c");
    reads("1   app   0x10004a15c foo + 92 (m.cj:12)\n2   app   0x10004a200 0x100000000 + 303616",
          "apple module=app name=foo +5c pc=10004a15c file=m.cj line=12\n"
          "apple module=app pc=10004a200 address=4a200");
    reads("./app(+0x12e7)[0x5622dd2a42e7]", "glibc module=./app pc=5622dd2a42e7 address=12e7");
    reads("app 29604   345.569626:   20000000 cpu-clock:ppp: \n\t1359 stop+0x12e (/opt/app)\n"
          "\t13cc inner+0x1c (inlined)\n\t13cc leaf+0x1c (/opt/app)",
          "perf fault module=/opt/app name=stop +12e address=1359 [app 29604]\n"
          "perf either name=inner +1c address=13cc inlined [app 29604]\n"
          "perf either module=/opt/app name=leaf +1c address=13cc [app 29604]");
    reads("Called from M.f.(fun) in file \"m.ml\" (inlined), lines 7-8, characters 57-71",
          "ocaml name=M.f.(fun) file=m.ml line=7 columns=57-71 inlined");
}

static void go(void **state)
{
    (void)state;
    reads("runtime: bad pointer in frame main.leaf at 0xc00004de00: 0x2a\n"
          "goroutine 1 gp=0xc000002380 m=0 mp=0x5e1 [copystack]:\nmain.inl(...)\n\t/h.go:34\n"
          "main.leaf({0x7f, 0x6})\n\tC:/My Go/h.go:49 +0x31a fp=0xde50 sp=0xdda0 pc=0x4b67fa\n"
          "created by main.main in goroutine 1\n\t/h.go:127 +0x6a",
          "go name=main.inl file=/h.go line=34 blamed=c00004de00 inlined [goroutine 1]\n"
          "go name=main.leaf +31a pc=4b67fa file=C:/My Go/h.go line=49 sp=dda0 fp=de50 "
          "blamed=c00004de00 [goroutine 1]\n"
          "go name=main.main +6a file=/h.go line=127 blamed=c00004de00 not-live [goroutine 1]");
    reads("runtime: found in object at *(0xc000086df0+0x10)\nmain.f()\n\t/h.go:1 +0x5",
          "go name=main.f +5 file=/h.go line=1 blamed=c000086e00");
    reads("goroutine 7 [runnable]:\nmain.main.func1()\n\t/h.go:127",
          "go name=main.main.func1 +0 file=/h.go line=127 [goroutine 7]");
    reads("Previous write at 0x631b60 by goroutine 7:\n  main.mk()\n      /h.go:26 +0xa5\n\n"
          "Goroutine 7 (running) created at:\n  main.main()\n      /h.go:127 +0xa4",
          "go in-call name=main.mk +a5 file=/h.go line=26 [goroutine 7]\n"
          "go in-call name=main.main +a4 file=/h.go line=127 not-live [Goroutine 7]");
    reads("1 @ 0x42d196 0x4b3b07\n#\t0x4b3b06\tmain.Report+0x106\t\t/w.go:22",
          "pprof in-call name=main.Report +106 pc=4b3b06 file=/w.go line=22");
    reads("     5: 0x4b7042 M=1 main.get /h.go:32 s=0",
          "pprof -raw either name=main.get pc=4b7042 file=/h.go line=32");
    reads("/r/s.go:835 (0x44c8e5)\n\tsigpanic: panicmem()\n/m.go:7 (0x688a1c)\n\tget: f(x+0x10)",
          "gin in-call name=runtime.sigpanic pc=44c8e5 file=/r/s.go line=835\n"
          "gin fault pc=688a1c file=/m.go line=7");
    reads("web | /r/s.go:835 (0x44c8e5)\nweb | \tsigpanic: panicmem()\nweb | /m.go:7 (0x688a1c)",
          "gin in-call name=runtime.sigpanic pc=44c8e5 file=/r/s.go line=835\n"
          "gin fault pc=688a1c file=/m.go line=7");
    reads("12-main.Map[...]\n13-\t<autogenerated>:1",
          "zap name=main.Map[...] file=<autogenerated> line=1");
    reads("main.Report\n\t/w.go:25", "zap name=main.Report file=/w.go line=25");
    reads("                ^ <main.Report+0x15a>", "word name=main.Report +15a");
}

static void cangjie(void **state)
{
    (void)state;
    reads(
        "42 E   #1  0x55555559e155 in shop.Cart::add(Int64, (Int64) -> Unit) at C:\\a (x86)\\c.cj",
        "cangjie name=shop.Cart::add(Int64, (Int64) -> Unit) pc=55555559e155 "
        "file=C:\\a (x86)\\c.cj");
    reads("#0  000001D2C3A4B15C in ? from /lib/libc.so.6",
          "cangjie module=/lib/libc.so.6 pc=1d2c3a4b15c");
    reads("\t at a.B::c()(/w/c.cj:14)\n\t at a.d()(/w/c.cj)\n\t at _CN1a1eHv(:0)\n\t at /w/c.cj:3",
          "cangjie exception name=a.B::c() file=/w/c.cj line=14\n"
          "cangjie exception name=a.d() file=/w/c.cj\ncangjie exception name=_CN1a1eHv\n"
          "cangjie exception file=/w/c.cj line=3");
    reads("visit frame 0x59e104-@0x59e155, fp 0x7ffe1000",
          "keyed pc=59e155 start=59e104 fp=7ffe1000");
    reads("symbol=a.f(Int8, Bool) start_ip=0x59e104 frame_ip=0x59e155 pc_off=81 fa=0x7ffe1000",
          "keyed name=a.f(Int8, Bool) +51 pc=59e155 start=59e104 fp=7ffe1000");
    reads("method name: _ZN1a1<Ei, start ip: 0x59e104, frame pc: 0x59e155, return address: 0x1",
          "keyed name=_ZN1a1<Ei pc=59e155 start=59e104");
    reads("Thread \"main\" catched unhandled SIGSEGV (x) from managed frame. signal pc: 0x59e155, "
          "addr: 0x8\n  #0  0x59e155 in f\n  #1  0x59e155 in f",
          "keyed fault pc=59e155 [Thread \"main\"]\ncangjie fault name=f pc=59e155 [Thread "
          "\"main\"]\n"
          "cangjie name=f pc=59e155 [Thread \"main\"]");
}

static void structured_logs(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "{\"level\":\"error\",\"stack\":\"main.f(0x1)\\n\\t/\\u6298/h.go:4 +0x5\\n\"}",
        "ts=1 level=error stack=\"main.f(0x1)\\n\\t/\\xe6\\x8a\\x98/h.go:4 +0x5\" n=2",
        ("{\"log\":\"main.f(0x1)\\n\",\"stream\":\"stderr\"}\n"
         "{\"log\":\"\\t\\/折\\/h.go:4 +0x5\\n\",\"stream\":\"stderr\"}"),
        "{\"MESSAGE\": \"main.f(0x1)\", \"_PID\": \"7\"}\n{\"MESSAGE\": \"\\t/折/h.go:4 +0x5\"}",
        "{\"log\":\"{\\\"stack\\\":\\\"main.f(0x1)\\\\n\\\\t/折/h.go:4 +0x5\\\"}\\n\"}",
        "{\"frames\": [\n  \"main.f(0x1)\",\n  \"\\t/折/h.go:4 +0x5\",\n  \"\"]}",
        "12:00 app[7]: {\"stack\":\"main.f(0x1)\\n\\t/折/h.go:4 +0x5\\nmain.cut",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        reads(texts[i], "go name=main.f +5 file=/折/h.go line=4");
    reads("time=\"12:00\" msg=\"crash\" #1  0x4b676a in f ()", "gdb name=f pc=4b676a");
}

static void what_is_not_understood(void **state)
{
    (void)state;
    reads("#1 0xzz in f\nCalled from unknown location\n{\"msg\": \"f+0x5c [app] ?\"}\nall is well",
          "unread\nunread\nunread");
    reads("==12==    by 0x169E8F: f (a.c:138)\n"
          "app[12]: segfault at 0 ip 00005555555b5e8f sp 00007ffe00001000 error 4",
          "unread\nunread");
}

static void words_and_instructions(void **state)
{
    (void)state;
    reads("0x7ffe3f0:\t0x5817e0 <g>\t0x58e9eb <f+75>", "word name=f +4b pc=58e9eb");
    reads(
        "Program received signal SIGSEGV, Segmentation fault.\n=> 0x58e9eb <f+75>: mov (%rax),%rax",
        "word fault name=f +4b pc=58e9eb");
    reads("Program received signal SIGSEGV, Segmentation fault.\ng () at a.c:3\n"
          "#1  0x58e9eb in f ()\n=> 0x58e9eb <f+75>: mov (%rax),%rax",
          "gdb stop fault name=g file=a.c line=3\ngdb name=f pc=58e9eb\nword name=f +4b pc=58e9eb");
}

RUN_TESTS(TEST(gdb), TEST(interrupted_frames), TEST(other_debuggers), TEST(reports), TEST(go),
          TEST(cangjie), TEST(structured_logs), TEST(what_is_not_understood),
          TEST(words_and_instructions))
