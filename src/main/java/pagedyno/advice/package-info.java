/** Internal: what each {@code wal_compression} setting would save and cost on some WAL. */
@NullMarked
package pagedyno.advice;

import org.jspecify.annotations.NullMarked;
