/** Internal: Huffman codes and the LZ parse of {@code page-small}. */
@NullMarked
package pagedyno.codec.entropy;

import org.jspecify.annotations.NullMarked;
