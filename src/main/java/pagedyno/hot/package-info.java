/** Internal: a heap with heap-only tuples and pruning, its B-trees, and a model of the WAL that they write. */
@NullMarked
package pagedyno.hot;

import org.jspecify.annotations.NullMarked;
