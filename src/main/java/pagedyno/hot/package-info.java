/**
 * Internal: a measured table with and without heap-only tuples. It may use the JDK, {@code kernel} and {@code delta}.
 */
@NullMarked
package pagedyno.hot;

import org.jspecify.annotations.NullMarked;
