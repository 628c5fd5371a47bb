package com.example.orders;

/** What a customer asks for. */
record Order(String customer, long cents) {
    Order {
        if (customer == null || !customer.matches("\\w{1,50}") || cents < 1 || cents > 1_000_000) {
            throw new IllegalArgumentException(
                    "An order needs a customer of up to 50 letters and digits, and 1 to 1,000,000 cents.");
        }
    }

    /** The event that an order waits for. */
    record Decision(boolean approved) {
        static final String EVENT = "decision";
    }

    /** The message that tells its customer how it ended. */
    record Notice(String customer, String order, String text) {}
}
