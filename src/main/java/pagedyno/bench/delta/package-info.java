/** Internal: the suite of encoders for UPDATE records. */
@NullMarked
package pagedyno.bench.delta;

import org.jspecify.annotations.NullMarked;
