"""Fine-tuning and measuring on labelled text."""
