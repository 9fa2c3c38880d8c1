/** Internal: PostgreSQL's buffer table without page bodies, and ways to drop a relation's buffers from it. */
@NullMarked
package pagedyno.buffer;

import org.jspecify.annotations.NullMarked;
