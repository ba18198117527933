// All that Go's linker needs of a runtime, so that the sample holds none of the real one.
package runtime

import _ "unsafe"

type moduledata struct{ words [128]uintptr }

var firstmoduledata moduledata
var buildVersion string

func start()
func morestack_noctxt()

//go:linkname main main.main
func main()

//go:nosplit
func run() {
	firstmoduledata.words[0]++
	main()
}
