// Synthetic: written to go with the sample, and never compiled.
package meter

class Meter {
    let readings: Array<Int32>
    init(count: Int32) {
        readings = Array<Int32>(count, repeat: 0)
    }
    func sample(probe: Probe): Unit {
        for (i in 0..readings.size) {
            readings[i] = 校准(probe)
        }
    }
}

func report(id: Int32, low: Int32, high: Int32, unit: Int32, meter: Meter): Unit {
    println(id)
    if (meter.readings[0] > high) {
        throw Exception()
    }
}

main(): Int64 {
    let probe = Probe()
    let meter = Meter(8)
    meter.sample(probe)
    report(1, 0, 240, 3, meter)
    return 0
}
