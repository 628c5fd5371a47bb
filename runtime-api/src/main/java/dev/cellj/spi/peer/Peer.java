package dev.cellj.spi.peer;

/**
 * One lifetime of another node's process.
 *
 * @param name never used by another process, so that a node which now has the address is not taken for this one
 */
public record Peer(String name, String address) {
    @Override
    public String toString() {
        return name + " at " + address;
    }
}
