/**
 * API: the contract of a block codec. Below lie the codecs that are measured, which may use the JDK and {@code
 * kernel}.
 */
@NullMarked
package pagedyno.codec;

import org.jspecify.annotations.NullMarked;
