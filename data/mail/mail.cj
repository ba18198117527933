// Synthetic: written to go with the sample, and never compiled.
package mail

class Message {
    let lines = ArrayList<Text>()
    let readers = ArrayList<Reader>()
    func render(style: Style): Unit {
        var page = VArray<Byte, $2048>(repeat: 0)
        let title = 问候(readers[0])
        fill(inout page, title)
        fill(inout page, style.footer)
        fill(inout page, lines[0])
    }
}

func send(a: Int64, b: Int64, c: Int64, d: Int64, port: Int64, tries: Int64,
          wait: Int64, flags: Int64, message: Message, style: Style): Unit {
    message.render(style)
    for (line in message.lines) {
        println(line)
    }
    println(style.footer)
}

func fill(page: CPointer<Byte>, text: Text): Unit {
    unsafe { page.write(text.bytes[0]) }
}

main(): Int64 {
    let message = Message()
    message.lines.add(Text())
    message.readers.add(Reader())
    send(127, 0, 0, 1, 25, 3, 60, 0, message, Style())
    return 0
}
