/** Internal: the suite of heap-only tuples. */
@NullMarked
package pagedyno.bench.hot;

import org.jspecify.annotations.NullMarked;
