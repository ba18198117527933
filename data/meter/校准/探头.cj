// Synthetic: written to go with the sample, and never compiled.
package meter

class Probe {
    var raw: Int32 = 0
    var zero: Int32 = 0
}

// The probe's reading, calibrated.
func 校准(probe: Probe): Int32 {
    return probe.raw - probe.zero
}
