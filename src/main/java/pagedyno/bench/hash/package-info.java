/** Internal: the suite of history tables. */
@NullMarked
package pagedyno.bench.hash;

import org.jspecify.annotations.NullMarked;
