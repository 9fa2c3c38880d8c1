/** Internal: writing and reading the pglz stream, which the codecs and the delta encoders share. */
@NullMarked
package pagedyno.codec.pglz.format;

import org.jspecify.annotations.NullMarked;
