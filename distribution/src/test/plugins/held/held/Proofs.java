package held;

import dev.cellj.spi.storage.ProofListener;
import java.util.ArrayList;
import java.util.List;

/** Passes proofs on in order, except while they are held. */
final class Proofs {
    private final List<Runnable> waiting = new ArrayList<>();
    private boolean held;

    synchronized void hold(boolean hold) {
        held = hold;
        flush();
    }

    ProofListener before(ProofListener listener) {
        return new ProofListener() {
            @Override
            public void proved(long txid) {
                offer(() -> listener.proved(txid));
            }

            @Override
            public void failed(Exception cause) {
                listener.failed(cause);
            }
        };
    }

    private synchronized void offer(Runnable proof) {
        waiting.add(proof);
        flush();
    }

    private void flush() {
        while (!held && !waiting.isEmpty()) {
            waiting.removeFirst().run();
        }
    }
}
