package stock;

public interface Ordering {
    record Confirmation(String item, String customer) {}

    Confirmation order(String item);
}
