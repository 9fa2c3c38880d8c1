/** Internal: the names, indexes and settings of the server that wrote the WAL. */
@NullMarked
package pagedyno.postgres.advice.catalog;

import org.jspecify.annotations.NullMarked;
