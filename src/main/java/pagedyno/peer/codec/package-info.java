/** Internal: the block codecs of libraries, of PostgreSQL and of our own C. */
@NullMarked
package pagedyno.peer.codec;

import org.jspecify.annotations.NullMarked;
