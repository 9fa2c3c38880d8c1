/**
 * Internal: PostgreSQL's buffer table without its pages, and the measured ways to drop a relation from it. It may use
 * the JDK and {@code kernel}.
 */
@NullMarked
package pagedyno.buffer;

import org.jspecify.annotations.NullMarked;
