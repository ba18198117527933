// Synthetic: written to go with the sample, and never compiled.
package shop

public class Coupon {
    public Coupon(let percent: Int64) {}
}

// The discount on one price.
func 折扣(coupon: Coupon, price: Int64): Int64 {
    return price * coupon.percent / 100
}
