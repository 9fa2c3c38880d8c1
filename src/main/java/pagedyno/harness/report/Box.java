package pagedyno.harness.report;

/** A rectangle of a chart. The JDK's own would add its whole desktop module to the bundle. */
record Box(double left, double top, double width, double height) {
    double right() {
        return left + width;
    }

    double middle() {
        return top + height / 2;
    }

    boolean contains(Box other) {
        return other.left >= left
                && other.right() <= right()
                && other.top >= top
                && other.top + other.height <= top + height;
    }

    boolean intersects(Box other) {
        return other.left < right()
                && left < other.right()
                && other.top < top + height
                && top < other.top + other.height;
    }
}
