"""What is known of Korean legal and insurance writing."""
