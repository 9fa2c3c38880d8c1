/** Internal: the frame of both page codecs, which cuts a block into pieces of at most a page. */
@NullMarked
package pagedyno.codec.columnar.frame;

import org.jspecify.annotations.NullMarked;
