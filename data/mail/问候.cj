// Synthetic: written to go with the sample, and never compiled.
package mail

// The greeting for one reader.
func 问候(reader: Reader): Text {
    let text = Text()
    text.bytes = reader.name
    return text
}
