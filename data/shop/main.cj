// Synthetic: written to go with the sample, and never compiled.
package shop

public class Item {
    public Item(let price: Int64, let deposit: Int64) {}
    func charge(coupon: Coupon, sum: CPointer<Int64>): Unit {
        let off = 折扣(coupon, price)
        unsafe { sum.write(sum.read() + price - off) }
    }
}

main(): Int64 {
    let tea = Item(450, 0)
    let coupon = Coupon(10)
    var cart = Cart(tea, coupon)
    cart.add(Item(120, 25))
    cart.add(tea)
    println(cart.total())
    return 0
}
