// Synthetic: written to go with the sample, and never compiled.
package shop

public struct Cart {
    var items: Array<Item> // never empty
    let coupon: Coupon
    public init(first: Item, coupon: Coupon) {
        this.items = [first]
        this.coupon = coupon
    }
    public func total(): Int64 {
        var sum = shipping(items.size)
        for (item in items) {
            item.charge(coupon, inout sum)
            sum += item.deposit
        }
        return sum
    }
    public mut func add(item: Item): Unit {
        let grown = Array<Item>(items.size + 1, repeat: item)
        items.copyTo(grown)
        items = grown
    }
}

func shipping(count: Int64): Int64 {
    return 300 + 40 * count
}
