package probe;

public interface Probe {
    Tally add();

    void run(String sql);

    void storeAThread();

    record Tally(long count) {}
}
