package fleetcheck;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Keeps the learner's prints and reads off the wire, and remembers the prints for the adapter. */
final class Transcript extends OutputStream {
    private static final int MOST_BYTES = 65536;
    private static final ByteArrayOutputStream KEPT = new ByteArrayOutputStream();
    private final OutputStream standardError = new FileOutputStream(FileDescriptor.err);

    /** From now on, prints go to standard error, and reads find no input. */
    static void install() {
        System.setOut(new PrintStream(new Transcript(), true, StandardCharsets.UTF_8));
        System.setIn(new ByteArrayInputStream(new byte[0]));
    }

    static void clear() {
        KEPT.reset();
    }

    static String text() {
        return KEPT.toString(StandardCharsets.UTF_8);
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        if (KEPT.size() > 2 * MOST_BYTES) {
            byte[] old = KEPT.toByteArray();
            KEPT.reset();
            KEPT.write(old, old.length - MOST_BYTES, MOST_BYTES);
        }
        KEPT.write(bytes, start, length);
        standardError.write(bytes, start, length);
    }
}
