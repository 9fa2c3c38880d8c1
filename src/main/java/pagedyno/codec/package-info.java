/** API: the contract of a block codec. */
@NullMarked
package pagedyno.codec;

import org.jspecify.annotations.NullMarked;
