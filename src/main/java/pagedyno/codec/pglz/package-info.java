/** API: PostgreSQL's own LZ format. */
@NullMarked
package pagedyno.codec.pglz;

import org.jspecify.annotations.NullMarked;
